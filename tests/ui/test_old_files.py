import shutil

from format_samples import sample


def test_a_fight_from_an_earlier_version_is_announced_once(gm, home):
    gm.quit()
    shutil.rmtree(home)
    (home / "fights").mkdir(parents=True)
    shutil.copyfile(sample(1, "journal"), home / "fights" / "old.journal")
    gm.launch(file=sample(1, "encounter"))
    assert gm.warning.count("earlier version") == 1
    gm.quit()
    gm.launch()
    assert (gm.warning, gm["Zoë"].fp_lost) == ("", 2)
