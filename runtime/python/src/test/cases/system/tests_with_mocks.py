import asyncio
import io
import os
import unittest
from unittest.mock import ANY, AsyncMock, MagicMock, Mock, call, mock_open, patch


class Client:
    def get(self, path):
        raise ConnectionError


class Mocked(unittest.TestCase):
    def test_calls(self):
        api = Mock(**{"user.return_value.name": "al"})
        api.send.side_effect = [1, KeyError("k")]
        print(api.user(7).name, api.send("a", retry=True), api.mock_calls, api.send.call_args.kwargs)
        self.assertRaises(KeyError, api.send)
        api.send.assert_has_calls([call(ANY, retry=True), call()])
        self.assertRaises(AssertionError, api.send.assert_called_once)
        self.assertRaises(AttributeError, getattr, Mock(spec=Client), "post")
        print(len(MagicMock()), list(MagicMock()))

    @patch.dict(os.environ, {"MODE": "test"})
    @patch.object(Client, "get", return_value=200)
    @patch("os.getcwd", return_value="/nowhere")
    def test_patches(self, getcwd, get):
        print(Client().get("/"), os.getcwd(), os.environ["MODE"], get.call_args_list)
        with patch("builtins.open", mock_open(read_data="a\nb")), open("absent") as file:
            print(list(file))
        with patch("sys.stdout", new_callable=io.StringIO) as out, patch("builtins.input", return_value="typed"):
            print(input())
        print(repr(out.getvalue()))


class Awaiting(unittest.IsolatedAsyncioTestCase):
    async def test_awaits(self):
        fetch = AsyncMock(return_value=3)
        print(await asyncio.gather(fetch(1), fetch(2)))
        fetch.assert_awaited_with(2)


outcome = unittest.main(argv=["tests"], exit=False, testRunner=unittest.TextTestRunner(stream=io.StringIO())).result
print(outcome.testsRun, outcome.failures, outcome.errors, "MODE" in os.environ)
