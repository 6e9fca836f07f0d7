package rows

import (
	"bufio"
	"bytes"
	"encoding/csv"
	"regexp"
)

// space as a separator means any run of white space.
const space = ' '

// cutter splits lines into cells. The cells last until its next call.
type cutter struct {
	separator byte
	cells     [][]byte
	buffer    *bufio.Reader
}

func (c *cutter) cut(line []byte) [][]byte {
	c.cells = c.cells[:0]
	switch {
	case bytes.IndexByte(line, '"') >= 0 && c.cutQuoted(line):
	case c.separator == space:
		for cell := range bytes.FieldsSeq(line) {
			c.cells = append(c.cells, cell)
		}
	default:
		from := 0
		for i, b := range line {
			if b == c.separator {
				c.cells, from = append(c.cells, line[from:i]), i+1
			}
		}
		c.cells = append(c.cells, line[from:])
	}
	return c.cells
}

// cutAt splits one line into cells that last.
func cutAt(separator byte, line []byte) [][]byte {
	return (&cutter{separator: separator}).cut(line)
}

func (c *cutter) cutQuoted(line []byte) bool {
	if c.buffer == nil {
		c.buffer = bufio.NewReader(nil)
	}
	c.buffer.Reset(bytes.NewReader(line))
	reader := csv.NewReader(c.buffer)
	reader.Comma, reader.LazyQuotes, reader.TrimLeadingSpace = rune(c.separator), true, c.separator != '\t'
	record, err := reader.Read()
	for _, cell := range record {
		c.cells = append(c.cells, []byte(cell))
	}
	return err == nil
}

// Blank reports whether a cell is empty or only space.
func Blank(cell []byte) bool { return len(bytes.TrimSpace(cell)) == 0 }

// filled returns the number of cells up to the last that is not blank.
func filled(cells [][]byte) int {
	n := len(cells)
	for n > 0 && Blank(cells[n-1]) {
		n--
	}
	return n
}

var markdownRule = regexp.MustCompile(`^(\|\s*:?--+:?\s*)+\|?\s*$`)

// empty reports whether a line has nothing but separators, or is the fence or rule of a pasted table.
func empty(line []byte) bool {
	for _, b := range line {
		if b != ' ' && b != '\t' && b != ',' && b != ';' && b != '|' && b != '"' && b != '`' && b != 0x1a {
			return (b == '-' || b == ':') && line[0] == '|' && markdownRule.Match(line)
		}
	}
	return true
}

// loneCell reports whether a line is one empty cell: quoted, so as to differ from a blank line.
func loneCell(line []byte) bool { return string(line) == `""` }

// hashedCell is a spreadsheet's error, or a numbered label.
var hashedCell = regexp.MustCompile(`^#(N/A|NAME\?|[A-Z/0]+!|\d+"?[,;\t])`)

// comment returns the text of a # line, without the quotes and separators that a spreadsheet adds.
func comment(line []byte) (string, bool) {
	for len(line) > 0 && (line[0] == ' ' || line[0] == '"') {
		line = line[1:]
	}
	if len(line) == 0 || line[0] != '#' || hashedCell.Match(line) {
		return "", false
	}
	return string(bytes.Trim(line[1:], " \t,;|\"")), true
}
