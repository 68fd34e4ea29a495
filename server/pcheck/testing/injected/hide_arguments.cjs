// mocha loads this after it has read its arguments, and before any test.
require("./add_arguments.cjs").hideArguments();
