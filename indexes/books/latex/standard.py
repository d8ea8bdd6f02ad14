"""What the commands of LaTeX and of linguists' usual packages come to, for a reader who wants only the words.

A signature lists arguments as xparse does: s is a star, o is optional, m is mandatory.
"""

from functools import cache

import regex

# (signature, replacement): the commands that it defines.
MACROS = {
    ("", ""): """
        noindent indent centering raggedright raggedleft arraybackslash protect relax sloppy fussy
        leavevmode newpage clearpage cleardoublepage smallskip medskip bigskip allowbreak maketitle tableofcontents
        listoftables listoffigures frontmatter mainmatter backmatter hline lsptoprule lspbottomrule tablevspace
        endhead endfoot endlastfoot tiny scriptsize footnotesize small normalsize large Large LARGE huge Huge bfseries
        mdseries sffamily ttfamily rmfamily bf tt sf nobreak unskip ignorespaces phantomsection makeatletter
        makeatother fi iftrue strut vfill onecolumn twocolumn glpreamble glend
        global long expandafter - / @ ! left right""",
    ("o", ""): """pagebreak nopagebreak largerpage footnotemark toprule midrule bottomrule addlinespace printindex
        printbibliography printglossaries""",
    ("som", ""): """
        index is il ia ist ilt iat isa ila issa todo includegraphics vspace cline hhline cdashline color
        cellcolor rowcolor arrayrulecolor phantom hphantom vphantom vadjust pagestyle thispagestyle stepcounter
        refstepcounter newlength newcounter bibliography bibliographystyle addbibresource nocite hyphenation
        captionsetup selectlanguage addvspace enlargethispage markright marginpar TabPositions lingset pageref
        title author date chead ihead ohead lohead rohead lehead rehead exewidth judgewidth ding""",
    ("omm", ""): "setlength addtolength setcounter addtocounter settowidth markboth rule fontsize currentpdfbookmark",
    ("mmm", ""): "addcontentsline definecolor",
    ("soom", ""): "cite citep parencite autocite footcite cites parencites citealp citeyear citeyearpar",
    ("soom", "[ref.]"): "citet citealt textcite Textcite Citet citeauthor citegen textcites",
    ("sm", " "): "hspace",
    ("", " "): "quad qquad enspace thinspace space , ; : hfil dotfill",
    ("", "\t"): "hfill tab",
    ("sooom", "\t{#5}"): "jambox",
    ("m", "\t{#1}"): "trailingcitation rightcomment",
    ("m", "{#1}"): """textbf textsf texttt textmd mbox hbox fbox text underline uline ul url fittable rotatehead
        mathrm mathbf mathit ensuremath centerline protectedex textsuperscript""",
    ("m", "#1"): "isi ili iai ljudge judge",
    ("m", r"{\tipaencoding #1}"): "textipa",
    ("om", "{#2}"): "hyperref shortstack",
    ("om", r"{\singleline #2}"): "makecell thead",
    ("oom", "{#3}"): "makebox framebox subfigure subfloat",
    ("omm", "{#3}"): "href textcolor colorbox foreignlanguage rotatebox scalebox raisebox hyperlink hypertarget",
    ("ooomm", r"{\singleline #5} "): "parbox",
    ("mmm", "{#3}"): "resizebox",
    ("omomom", "{#6}"): "multirow",
    ("mm", "{#1}"): "texorpdfstring",
    ("m", r"{\itshape #1}"): "textit emph textsl",
    ("m", r"{\scshape #1}"): "textsc MakeUppercase uppercase gl gls acs acrshort",
    ("m", r"{\upshape #1}"): "textup textrm textnormal",
    ("m", r"{\subscript #1}"): "textsubscript",
    ("", r"\itshape"): "it em sl slshape",
    ("", r"\scshape"): "sc",
    ("", r"\upshape"): "rm normalfont",
    ("sm", r"(\ref{#2})"): "REF eqref xref pref",
    ("m", r"\ref{#1}"): "cref Cref autoref vref getref getfullref",
    ("m", r"§\ref{#1}"): "sectref",
    ("m", r"Chapter \ref{#1}"): "chapref",
    ("m", r"Table \ref{#1}"): "tabref",
    ("m", r"Figure \ref{#1}"): "figref",
    ("som", r"\par #3\space"): "paragraph subparagraph",
    ("om", r"\footnote{#2}"): "footnotetext",
    ("", r"\\\relax"): "newline tabularnewline cr",
    ("o", " "): "linebreak break",
    ("mm", r"\input{#1/#2}"): "import subimport",
    ("", "{"): "bgroup begingroup",
    ("", "}"): "egroup endgroup",
    ("", "[\\relax"): "ob lbrack",
    ("", "]"): "cb rbrack",
    ("mmm", r"#1\newline"): "langinfo",
    ("sm", "‘#2’"): "enquote",
    ("", "Abbreviations"): "lsAbbreviationsTitle",
    ("", "Acknowledgments"): "lsAcknowledgementTitle",
    ("", "Preface"): "lsPrefaceTitle",
}

# Books restyle these, but their meaning is the structure that we are after, so they cannot be redefined.
RESERVED = regex.compile(
    r"\\(?:begin|end|par|item|label|ref|caption|footnote|input|include|chapter|(?:sub)*section|e[ax]|z|gll+|gl[abct]"
    r"|(?:it|sc|up)shape|(?:begin|end)\{(?:exe|xlist|tabular|document)\})"
)
LENGTH = regex.compile(r"[-+.\d ]+(?:pt|em|ex|mm|cm|in|\\)|\\\w+skip")

# The arguments of an environment are about layout.
TABLES = {
    **dict.fromkeys(["tabular", "longtable", "supertabular", "tblr", "array"], "om"),
    **dict.fromkeys(["tabular*", "tabularx", "tabulary", "xltabular"], "omom"),
    "tabbing": "",
}
LAYOUTS = {
    **dict.fromkeys(["minipage", "subfigure", "subtable", "otherlanguage", "adjustbox", "spacing"], "ooom"),
    "multicols": "mo",
    "wrapfigure": "omom",
}
DRAWINGS = {"comment", "tikzpicture", "forest", "picture", "pspicture", "bchart", "thebibliography", "filecontents"}

# The leipzig package names each gloss's command after its label, as in \Neg, but spells out persons.
LEIPZIG_PERSONS = {"First": "1", "Second": "2", "Third": "3"} | {
    letter + number: person + number
    for letter, person in zip("FST", "123", strict=True)
    for number in ("sg", "du", "pl")
}
SYMBOLS = {f"\\{mark}": mark for mark in "{}$&%#_"} | {
    "\\": " ",
    "\\ ": " ",
    "\\slash": "/",
    "\\textless": "<",
    "\\textgreater": ">",
    "\\textquotesingle": "'",
    "\\sim": "~",
    "\\varnothing": "∅",
    "\\textglotstop": "ʔ",
    "\\textschwa": "ə",
    "\\textbari": "ɨ",
    "\\textbaru": "ʉ",
    "\\textepsilon": "ɛ",
    "\\textopeno": "ɔ",
    "\\textesh": "ʃ",
    "\\textyogh": "ʒ",
    "\\textltailn": "ɲ",
    "\\textlengthmark": "ː",
    "\\textprimstress": "ˈ",
}
_COMBINING = "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0323\u0327\u0328\u0331\u0361"
ACCENTS = dict(zip("`'^~=u.\"rHvdckbt", _COMBINING, strict=True))
TIPA = str.maketrans('@ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789:;"', "əɑβɕðɛɸɣɦɪʝʁʎɱŋɔʔʕɾʃθʊʋɯχʏʒʉɨʌɜɥɐɒɤɵɘːˑˈ")


@cache
def symbol(command: str) -> str | None:
    """The character that a command such as \\textglotstop prints, if it is known to print one."""
    return SYMBOLS.get(command) or _library_symbols().get(command)


@cache
def _library_symbols() -> dict[str, str]:
    from pylatexenc.latex2text import get_default_latex_context_db
    from pylatexenc.latexencode import get_builtin_uni2latex_dict

    symbols = {latex.strip("{}"): chr(code) for code, latex in get_builtin_uni2latex_dict().items()}
    for spec in get_default_latex_context_db().iter_macro_specs():
        if isinstance(spec.simplify_repl, str) and len(spec.simplify_repl) == 1:
            symbols["\\" + spec.macroname] = spec.simplify_repl
    return symbols
