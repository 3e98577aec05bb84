"""Key names, as agents write them: X's, the DOM's, Playwright's, pyautogui's and those of the vendors' models."""

import re
from string import ascii_lowercase, digits

from . import Refusal

_SYNONYMS = {
    # There is no Command key, and Control does its work.
    "Control_L": "ctrl control ctl cmd command controlormeta ctrlleft controlleft leftctrl ctrll",
    "Control_R": "ctrlright controlright rightctrl ctrlr",
    "Shift_L": "shift shiftleft leftshift",
    "Shift_R": "shiftright rightshift",
    "Alt_L": "alt option opt altleft optionleft leftalt",
    "Alt_R": "altright optionright rightalt",
    "Super_L": "super win windows meta os winleft metaleft superleft metal",
    "Super_R": "winright metaright superright metar",
    "ISO_Level3_Shift": "altgr altgraph",
    "Return": "enter",
    "Escape": "esc",
    "Tab": "",
    "space": "spacebar",
    "BackSpace": "",
    "Delete": "del",
    "Insert": "ins",
    "Home": "",
    "End": "",
    "Prior": "pageup pgup",
    "Next": "pagedown pgdn pgdown",
    "Left": "arrowleft leftarrow",
    "Right": "arrowright rightarrow",
    "Up": "arrowup uparrow",
    "Down": "arrowdown downarrow",
    "Caps_Lock": "caps",
    "Num_Lock": "",
    "Scroll_Lock": "",
    "Menu": "contextmenu apps",
    "Print": "printscreen prntscrn prtsc prtscr",
    **{f"F{number}": "" for number in range(1, 25)},
    **{f"KP_{name}": f"{name} numpad{name}" for name in ("Add", "Subtract", "Multiply", "Divide")},
    "KP_Enter": "numpadenter",
    "XF86Back": "browserback",
    "XF86Forward": "browserforward",
    "XF86Reload": "browserrefresh",
    "XF86Stop": "browserstop",
    "XF86Search": "browsersearch",
    "XF86Favorites": "browserfavorites",
    "XF86HomePage": "browserhome",
    "XF86AudioRaiseVolume": "volumeup audiovolumeup",
    "XF86AudioLowerVolume": "volumedown audiovolumedown",
    "XF86AudioMute": "volumemute audiovolumemute",
    "XF86AudioPlay": "playpause mediaplaypause",
    "XF86AudioStop": "stop mediastop",
    "XF86AudioNext": "nexttrack mediatracknext",
    "XF86AudioPrev": "prevtrack mediatrackprevious",
    "XF86AudioMedia": "launchmediaselect",
    "XF86Mail": "launchmail",
    "XF86MyComputer": "launchapp1",
    "XF86Calculator": "launchapp2",
    "XF86Sleep": "sleep",
    "Henkan": "convert",
    "Muhenkan": "nonconvert",
    "Mode_switch": "modechange",
    "Hiragana_Katakana": "kana",
    "Hangul": "hanguel",
    "Hangul_Hanja": "hanja",
    "Hangul_Jeonja": "junja",
    **{letter: f"key{letter}" for letter in ascii_lowercase},
    # The keypad's figures depend on Num Lock, and the main keys' do not.
    **{digit: f"digit{digit} num{digit} numpad{digit} kp{digit}" for digit in digits},
    "+": "plus",
    "-": "minus dash hyphen",
    "=": "equal equals",
    ",": "comma separator kpseparator",
    ".": "period dot decimal numpaddecimal kpdecimal",
    "/": "slash",
    "\\": "backslash",
    ";": "semicolon",
    "'": "quote apostrophe",
    "`": "backquote backtick grave",
    "[": "bracketleft",
    "]": "bracketright",
}
_BLANKS = {" ": "space", "\t": "Tab", "\n": "Return", "\r": "Return"}


def folded(name: str) -> str:
    """A key's name without the case and the separators, in which spellings differ."""
    return re.sub("[-_]", "", name.lower())


_NAMES = {folded(word): name for name, words in _SYNONYMS.items() for word in (name, *words.split())}


def chords(keys: str) -> list[list[str]]:
    """`ctrl+a Delete` as two lists of X key names or single characters."""
    words = re.sub(r"(?<=\w) \+ (?=\S)", "+", _BLANKS.get(keys, keys)).split()
    pressed = [re.findall(r"(?:^|\+)([^+]+|\+)", word) for word in words]
    if not pressed:
        raise Refusal("name a key, such as Enter or ctrl+s")
    # In ctrl+A the capital is only spelling: Shift is held when it is named.
    return [[_name(key.lower() if len(key) == 1 < len(chord) else key) for key in chord] for chord in pressed]


def _name(key: str) -> str:
    return _NAMES.get(folded(key), key) if len(key) > 1 else key
