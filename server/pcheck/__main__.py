"""The programs `pcheck` and `git-protocol`."""

import gc


def main() -> None:
    # Start-up makes many objects and frees none, so collecting at the usual rate is a tenth of a short run.
    gc.set_threshold(200_000)
    from pcheck.cli.main import run

    try:
        run()
    finally:
        gc.freeze()  # Spares the collection at exit.


if __name__ == "__main__":
    main()
