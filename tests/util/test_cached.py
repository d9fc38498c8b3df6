from sabor._util.cached import cached


def test_a_table_is_made_once_unless_the_cache_is_damaged_or_missing(tmp_path, monkeypatch):
    made = []

    def table():
        return cached("tables", "one", lambda: made.append(1) or {"ɲ": (1, 2)}, dict)

    monkeypatch.setenv("SABOR_CACHE", str(tmp_path))
    assert (table(), table(), len(made)) == ({"ɲ": [1, 2]}, {"ɲ": [1, 2]}, 1)
    (tmp_path / "tables" / "one.json").write_text("[1")
    assert (table(), table(), len(made)) == ({"ɲ": [1, 2]}, {"ɲ": [1, 2]}, 2)
    monkeypatch.setenv("SABOR_CACHE", str(tmp_path / "tables" / "one.json"))
    assert (table(), len(made)) == ({"ɲ": [1, 2]}, 3)


def test_a_file_that_lacks_a_part_is_made_again(tmp_path, monkeypatch):
    monkeypatch.setenv("SABOR_CACHE", str(tmp_path))
    (tmp_path / "tables").mkdir()
    (tmp_path / "tables" / "one.json").write_text("{}")
    assert cached("tables", "one", lambda: {"part": 1}, lambda kept: kept["part"]) == 1
