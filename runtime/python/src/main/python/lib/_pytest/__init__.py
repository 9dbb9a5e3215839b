"""The parts of the test runner. A run goes through config, collect, runner and terminal, as main directs."""

# The release of pytest whose documented behaviour is followed, which is what a project's minversion asks about.
VERSION = "8.4.0"
