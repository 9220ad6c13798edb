# Runs the examples of a manual page or of the README in the current directory, and prints the page
# with the output that they give now. objlens-architecture(7) describes how an example is written.

BEGIN {
    is_roff = ARGV[1] ~ /\.[1-8]$/
    margin = is_roff ? "" : "    "
}

function replace(text, old, new,    at, done) {
    while ((at = index(text, old))) {
        done = done substr(text, 1, at - 1) new
        text = substr(text, at + length(old))
    }
    return done text
}

function from_page(line) {
    line = substr(line, length(margin) + 1)
    return is_roff ? replace(replace(line, "\\&", ""), "\\e", "\\") : line
}

function to_page(line) {
    if (is_roff)
        return (line ~ /^[.']/ ? "\\&" : "") replace(line, "\\", "\\e")
    return line == "" ? "" : margin line
}

# Whether `line` is `pattern`, in which "..." stands for any text.
function is_like(line, pattern) {
    gsub(/[][\\.*+?^$(){}|]/, "\\\\&", pattern)
    return line ~ "^" replace(pattern, "\\.\\.\\.", ".*") "$"
}

# Adds a line to the command, and returns whether the shell would ask for another.
function extend_command(line) {
    print line >>script
    close(script)
    if (in_document)
        in_document = line != "EOF"
    else
        in_document = line ~ /<<'?EOF'?$/
    return in_document || line ~ /\\$/ || system("sh -n " script " 2>/dev/null")
}

function run_command(    shell, line, i, row, blanks) {
    shell = "{ sh " script " </dev/null 2>&1 || echo \"[exit $?]\"; } | expand"
    while ((shell | getline line) > 0) {
        sub(/ +$/, "", line)
        row++
        if (line == "") {
            blanks = blanks "\n"
            continue
        }
        # The line in the same place first; after a change of length, any that fits.
        i = row <= count && is_like(line, expected[row]) ? row : 1
        while (i <= count && !(is_like(line, expected[i]) && (i == row || expected[i] != "...")))
            i++
        print blanks to_page(i <= count ? expected[i] : line)
        blanks = ""
    }
    close(shell)
    for (i = count; i && expected[i] == ""; i--)
        print ""
    system("rm " script)
    is_pending = count = 0
    commands++
}

function complain(message) {
    print FILENAME ":" FNR ": " message >"/dev/stderr"
    status = 1
}

{ in_display = is_roff ? in_display && !/^\.Ed/ : /^(    |$)/ }
wants_more && !in_display { complain("the command is not finished"); wants_more = 0 }
wants_more { print; wants_more = extend_command(from_page($0)); next }
is_pending && (!in_display || index($0, margin "$ ") == 1) { run_command() }
in_display && index($0, margin "$ ") == 1 {
    print
    is_pending = 1
    wants_more = extend_command(substr(from_page($0), 3))
    next
}
is_pending { expected[++count] = from_page($0); next }

/^\.Sh/ { in_examples = $2 == "EXAMPLES" }
in_examples && (/^\.Dl/ || in_display) { complain("an example without \"$ \" is not run") }
/^\.Bd -literal/ { in_display = 1 }
{ print }

END {
    if (is_pending)
        run_command()
    if (!commands)
        complain("there is no example")
    exit status
}
