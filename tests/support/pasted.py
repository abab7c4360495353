"""A table's code as it comes out of chat apps."""

CODE = "K7QF2MXD"
LINK = f"https://cards.example/t/{CODE}"

PASTED = [
    *(f"{CODE}{tail}" for tail in ".),!"),
    *(f"{LINK}{tail}" for tail in (".", ")", ",", "/", "/tv", "%E2%80%8B", "%29.", "?from=chat", "…")),
    f'"{CODE}"',
    f"“{LINK}”",
    f"\u2068{CODE}\u2069",
    "K7QF\u200b2MXD",
    "k 7 q f 2 m x d",
    "Ｋ７ＱＦ２ＭＸＤ",
    f"Come and play Five Hundred. {LINK} See you Thursday!",
    "The code is K7QF 2MXD then we start on Thursday.",
    "try k7qf-2mxd then",
    f"https://cards.example/t/t/{CODE}",
    "My number is 9876 5432 and the table is k7qf2mxd",
    f"Meeting ID: 842 3375 9926, passcode 22334455. Table {CODE}",
    "SUN 6.45 PM as usual, k7qf2mxd",
    f"How to play: https://video.example/c/CardGame and then {LINK}",
    f"We were at https://old.example/t/P4RT8WZX, and are now at {LINK}",
    f"{LINK},https://video.example/c/CardGame",
    f"{LINK}快来",
    f"{'Bring a plate, and the chairs are at number 23 45 67 89. ' * 10}{CODE}",
]
NO_CODE = ["K7QF2MX", "K7QF2MXDX", "K7QF2MX0", "https://cards.example/t/K7QF"]
