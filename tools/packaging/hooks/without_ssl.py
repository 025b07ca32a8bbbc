"""Runs before a frozen program's own code.

Python's `ssl` is left out of the package, and with it two classes that fpdf2 names when it is
imported. These stand-ins let it load, and can connect to nothing.
"""

import http.client
import urllib.request

for module, name in ((http.client, "HTTPSConnection"), (urllib.request, "HTTPSHandler")):
    setattr(module, name, type(name, (), {}))
