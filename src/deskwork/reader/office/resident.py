"""The component that lives in LibreOffice, and runs each request on the main thread, where it is fast and safe."""

import importlib
import json
import os
import threading
import traceback
from typing import Any

import unohelper
from com.sun.star.awt import XCallback


class Resident(unohelper.Base, XCallback):  # type: ignore[misc]
    def __init__(self, context: Any) -> None:
        # LibreOffice's loader runs this file outside its package.
        self._jobs = importlib.import_module("office.jobs")
        self._main_thread = context.ServiceManager.createInstanceWithContext("com.sun.star.awt.AsyncCallback", context)
        self._replies = os.fdopen(os.dup(0), "w")
        threading.Thread(target=self._listen, daemon=True).start()

    def notify(self, line: str) -> None:
        try:
            reply = self._jobs.run(**json.loads(line)) if line else self._jobs.prepare()
        except self._jobs.CannotRead as refusal:
            reply = {"refusal": str(refusal)}
        except Exception:  # noqa: BLE001 - The harness tries once more, in a fresh box.
            reply = {"fault": traceback.format_exc()}
        print(json.dumps(reply), file=self._replies, flush=True)

    def _listen(self) -> None:
        self._main_thread.addCallback(self, "")
        for line in os.fdopen(os.dup(0)):
            self._main_thread.addCallback(self, line)


g_ImplementationHelper = unohelper.ImplementationHelper()
g_ImplementationHelper.addImplementation(Resident, "deskwork.Resident", ())
