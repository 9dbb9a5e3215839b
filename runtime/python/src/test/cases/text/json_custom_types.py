import dataclasses
import datetime
import decimal
import io
import json
from collections import OrderedDict


class Encoder(json.JSONEncoder):
    def default(self, o):
        if isinstance(o, set):
            return sorted(o)
        if dataclasses.is_dataclass(o):
            return dataclasses.asdict(o)
        return super().default(o)


@dataclasses.dataclass
class Tag:
    name: str


buffer = io.StringIO()
json.dump({"s": {2, 1}, "t": Tag("x")}, buffer, cls=Encoder)
buffer.seek(0)
print(json.load(buffer, object_hook=lambda members: Tag(**members) if "name" in members else members))
print(json.dumps(datetime.date(2024, 1, 2), default=str), json.loads("[1.10]", parse_float=decimal.Decimal))
print(json.loads('{"b": 1, "a": 2}', object_pairs_hook=OrderedDict), json.JSONDecoder().raw_decode('{"é": 1} tail'))
