"""One module for each command, with `add_arguments(parser)` and `run(arguments)`. Only the one asked for is loaded."""

COMMANDS = {
    "demo": "Build the bundled example pack and translate with it.",
    "init": "Make a pack from your dictionary, sentences and grammar.",
    "build": "Build a pack's indexes, redoing only what changed.",
    "inspect": "Show how a file is read.",
    "translate": "Translate text or a file.",
    "correct": "Have a model correct drafts.",
    "prompt": "Show the requests, without calling a model.",
    "lookup": "Show what the pack knows about a word or a sentence.",
    "chat": "Translate and ask questions in the terminal.",
    "serve": "Translate and review on a local page.",
    "memory": "Approve, list, undo and export translations and words.",
    "evaluate": "Score methods on a test set and say which to use.",
    "analyse": "Run the papers' analyses on packs and results.",
    "gloss": "Have a model build a dictionary from the pack's sentences.",
    "finetune": "Train a neural drafter on the pack.",
}
