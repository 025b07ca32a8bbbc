"""The .app, in a disk image. These steps need a Mac, and have not been run on one."""

import os
import platform

from product import CONSOLE, NAME
from steps import (
    BUILD,
    REQUIREMENTS,
    emptied,
    freeze,
    package_path,
    publish,
    python_with,
    require,
    run,
)

SYSTEM = f"macos-{platform.machine()}"
WORK = BUILD / "macos"


def build() -> None:
    """Freeze and self-test the .app, then make its image, signed if there is an identity."""
    hdiutil = require("hdiutil", "Build this package on a Mac.")
    app = freeze([python_with(WORK / "python", "-r", REQUIREMENTS)], WORK).with_suffix(".app")
    run(app / "Contents" / "MacOS" / CONSOLE, "self-test")

    volume, image = emptied(WORK / "volume"), package_path(SYSTEM, ".dmg")
    run("ditto", app, volume / app.name)
    (volume / "Applications").symlink_to("/Applications")
    run(hdiutil, "create", "-ov", "-format", "UDZO", "-volname", NAME, "-srcfolder", volume, image)
    # build.spec has signed the .app with the same identity.
    if identity := os.environ.get("MACOS_SIGNING_IDENTITY"):
        run("codesign", "--timestamp", "--sign", identity, image)
    if profile := os.environ.get("MACOS_NOTARY_PROFILE"):
        run("xcrun", "notarytool", "submit", image, "--keychain-profile", profile, "--wait")
        run("xcrun", "stapler", "staple", image)
    publish(SYSTEM, app / "Contents" / "Resources", [image])
