def test_fine(): assert 0
