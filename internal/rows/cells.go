package rows

import (
	"bufio"
	"bytes"
	"encoding/csv"
	"regexp"
)

// whitespace is the separator that stands for any number of spaces and tabs in a row.
const whitespace = ' '

// cellSplitter splits lines into cells. It reuses its memory from one line to the next.
type cellSplitter struct {
	separator byte
	cells     [][]byte
	csvBuffer *bufio.Reader // saves the CSV reader from allocating a buffer for every line
}

// split returns the cells of a line. They are valid until the next call.
func (s *cellSplitter) split(line []byte) [][]byte {
	s.cells = s.cells[:0]
	if bytes.IndexByte(line, '"') >= 0 {
		if err := s.splitQuoted(line); err == nil {
			return s.cells
		}
	}
	if s.separator == whitespace {
		for cell := range bytes.FieldsSeq(line) {
			s.cells = append(s.cells, cell)
		}
		return s.cells
	}
	for {
		end := bytes.IndexByte(line, s.separator)
		if end < 0 {
			s.cells = append(s.cells, line)
			return s.cells
		}
		s.cells = append(s.cells, line[:end])
		line = line[end+1:]
	}
}

// splitQuoted splits a line that has quotes in it, by the rules of CSV.
func (s *cellSplitter) splitQuoted(line []byte) error {
	if s.csvBuffer == nil {
		s.csvBuffer = bufio.NewReader(nil)
	}
	s.csvBuffer.Reset(bytes.NewReader(line))
	reader := csv.NewReader(s.csvBuffer)
	reader.Comma = rune(s.separator)
	reader.LazyQuotes = true
	reader.TrimLeadingSpace = s.separator != '\t' // trimming tabs would lose empty cells
	record, err := reader.Read()
	for _, cell := range record {
		s.cells = append(s.cells, []byte(cell))
	}
	return err
}

// splitCells returns the cells of a line, in a slice that the caller may keep.
func splitCells(line []byte, separator byte) [][]byte {
	splitter := cellSplitter{separator: separator}
	return splitter.split(line)
}

// IsBlank reports whether a cell is empty or holds only white space.
func IsBlank(cell []byte) bool { return len(bytes.TrimSpace(cell)) == 0 }

// filledWidth returns the number of cells, not counting blank ones at the end.
func filledWidth(cells [][]byte) int {
	n := len(cells)
	for n > 0 && IsBlank(cells[n-1]) {
		n--
	}
	return n
}

// markdownRule matches the line under the header of a Markdown table, such as |---|:--:|.
var markdownRule = regexp.MustCompile(`^(\|\s*:?--+:?\s*)+\|?\s*$`)

// hasNoContent reports whether a line holds nothing but separators and quotes, or is the code
// fence or the rule of a Markdown table.
func hasNoContent(line []byte) bool {
	const dosEndOfFile = 0x1a
	for _, b := range line {
		switch b {
		case ' ', '\t', ',', ';', '|', '"', '`', dosEndOfFile:
			continue
		case '-', ':':
			return line[0] == '|' && markdownRule.Match(line)
		default:
			return false
		}
	}
	return true
}

// isBlankRow reports whether a line holds nothing but spaces and separators.
func isBlankRow(line []byte) bool {
	return hasNoContent(line) && !bytes.ContainsAny(line, "\"`-")
}

// isQuotedEmptyCell reports whether a line is just "". A table of one column writes a missing
// value in this way, so that it differs from a blank line.
func isQuotedEmptyCell(line []byte) bool { return string(line) == `""` }

// cellWithHash matches cells that begin with # but are not comments: a spreadsheet's error such
// as #DIV/0!, or a label such as #12.
var cellWithHash = regexp.MustCompile(`^#(N/A|NAME\?|[A-Z/0]+!|\d+"?[,;\t])`)

// parseComment reports whether a line is a # comment. If so, it returns the text without the
// quotes and separators that a spreadsheet adds when it saves the file.
func parseComment(line []byte) (text string, isComment bool) {
	for len(line) > 0 && (line[0] == ' ' || line[0] == '"') {
		line = line[1:]
	}
	if len(line) == 0 || line[0] != '#' || cellWithHash.Match(line) {
		return "", false
	}
	return string(bytes.Trim(line[1:], " \t,;|\"")), true
}
