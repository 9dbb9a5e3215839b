from datetime import datetime

samples = [("2024-03-09 14:05:06.12", "%Y-%m-%d %H:%M:%S.%f"), ("09/Mar/2024:14:05:06 +0530", "%d/%b/%Y:%H:%M:%S %z"), ("march 9, 99  2:05 pm", "%B %d, %y %I:%M %p"), ("2024 060", "%Y %j"), ("2024-W10-1", "%G-W%V-%u"), ("2024 10 Sun", "%Y %U %a"), ("20240309T1405Z", "%Y%m%dT%H%M%z")]
samples += [("2024-02-30", "%Y-%m-%d"), ("2024-13-01", "%Y-%m-%d"), ("2024-01-01x", "%Y-%m-%d"), ("1", "%Q")]
for text, layout in samples:
    try:
        print(repr(datetime.strptime(text, layout)))
    except ValueError as error:
        print(error)
for text in ("2024-03-09", "2024-03-09T14:05", "2024-03-09 14:05:06.123456789Z", "20240309T140506-08:00", "yesterday", "2024-03-09T25:00"):
    try:
        print(datetime.fromisoformat(text))
    except ValueError as error:
        print(error)
