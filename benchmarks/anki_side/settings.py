# mypy: disable-error-code="import-not-found"
"""Makes a profile that asks no question and contacts nothing."""

import sys
from pathlib import Path

import anki.lang
from aqt.profiles import ProfileManager

base, profile = sys.argv[1:]
anki.lang.set_lang("en_US")
manager = ProfileManager(Path(base))
manager.setupMeta()
manager.meta.update(defaultLang="en_US", firstRun=False)
manager.set_update_check(False)
manager.set_check_for_addon_updates(False)
manager.create(profile)
manager.load(profile)
assert manager.profile is not None
manager.profile.update(autoSync=False, syncMedia=False)
manager.save()
