import warnings

warnings.simplefilter("ignore")
from lib2to3 import refactor
from lib2to3.main import main

OLD = 'import urllib2, helper\nprint "a", d.has_key(1)\ntry: xrange(10L)\nexcept E, e: raise E, u"x"\n'
fixers = refactor.get_fixers_from_package("lib2to3.fixes")
print(len(fixers), refactor.RefactoringTool(fixers).refactor_string(OLD, "old.py"))
for name, text in {"old.py": OLD, "helper.py": "", "__init__.py": ""}.items():
    with open(name, "w") as file:
        file.write(text)
print(main("lib2to3.fixes", ["-w", "-n", "--no-diffs", "old.py"]), open("old.py").read())
