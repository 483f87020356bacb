from skerry.app.tartan.history import DEPTH, History


def history_of(*values):
    history = History(values[0])
    for value in values[1:]:
        history.record(value)
    return history


def test_undo_and_redo_walk_the_steps_and_stop_at_the_ends():
    history = history_of("a", "b", "b", "c")
    assert [history.undo() for _ in range(3)] == ["b", "a", "a"]
    assert [history.redo() for _ in range(3)] == ["b", "c", "c"]


def test_a_new_step_ends_redo():
    history = history_of("a", "b")
    history.undo()
    history.record("c")
    assert (history.redo(), history.undo()) == ("c", "a")


def test_recording_what_undo_gave_keeps_redo():
    history = history_of("a", "b")
    history.record(history.undo())
    assert history.redo() == "b"


def test_only_the_latest_steps_are_kept():
    history = history_of(*range(DEPTH + 50))
    assert min(history.undo() for _ in range(2 * DEPTH)) == 49
