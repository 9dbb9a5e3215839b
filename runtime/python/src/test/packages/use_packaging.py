from packaging.markers import Marker
from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet
from packaging.utils import canonicalize_name, parse_wheel_filename
from packaging.version import Version

print(sorted(map(Version, ["1.10", "1.2rc1", "1.2", "1!0.1", "1.2.post1"])), "1.5" in SpecifierSet("~=1.4,!=1.6"))
wanted = Requirement("Name_x[b]>=2; python_version >= '3.8'")
print(wanted, canonicalize_name(wanted.name), wanted.marker.evaluate(), Marker("sys_platform == 'win32'").evaluate())
print(parse_wheel_filename("a-1.0-py3-none-any.whl")[:2])
