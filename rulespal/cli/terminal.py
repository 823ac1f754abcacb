"""Text that is safe to print: nothing in it is a command to the terminal."""


def one_line(text: str) -> str:
    return "".join(letter if letter.isprintable() else " " for letter in text)


def lines(text: str) -> str:
    return "\n".join(map(one_line, text.split("\n")))
