"""Which lines and functions of some files a run of the tests never reached.

Nothing is installed and no file of the checkout is changed. Python and JavaScript get probes as they are loaded, Go
measures itself, and for anything else a coverage report that the test command wrote is read.
"""

from pcheck.testing.lines.measurement import Measurement
from pcheck.testing.lines.model import FileLines

__all__ = ["FileLines", "Measurement"]
