package rows

import (
	"bytes"
	"fmt"
	"slices"
	"strconv"
)

// findHeader sets r.Header, if the table has a header. The preamble is every line before the data,
// and candidates are those of them that are not ignored. If one of the candidates is the header,
// findHeader returns it. It does not return a header that is in a comment.
func (r *Reader) findHeader(preamble, candidates, data []headLine) (header headLine, found bool) {
	dataWidth := 0
	if len(data) > 0 {
		dataWidth = filledWidth(data[0].cells)
	}
	if len(candidates) > 0 {
		header = candidates[len(candidates)-1]
	}
	headerWidth := filledWidth(header.cells)

	if headerWidth != dataWidth && len(preamble) > 0 {
		if last := preamble[len(preamble)-1]; last.ignored {
			r.Header = r.namesInComment(last.text, dataWidth)
		}
	}
	isTitle := headerWidth == 1 && dataWidth > 2 && !r.forModel
	if r.Header != nil || len(candidates) == 0 || isTitle {
		return headLine{}, false
	}

	r.Header = decodeNames(header.cells)
	r.headerCells = header.cells[:headerWidth]
	mayBeSplit := r.forModel && r.separator == ',' && mayHaveSplitNumbers(header, data)
	if headerWidth == dataWidth-1 && hasRowNames(data) && !mayBeSplit {
		r.Header = slices.Insert(r.Header, 0, "")
	}
	return header, true
}

// refuseSeveralHeaders is for a table in which no header was found. It returns an error if several
// lines stand above the data and one is as wide as the data, since those lines are then headings.
func refuseSeveralHeaders(aboveData, data []headLine) error {
	if len(aboveData) < 2 || len(data) == 0 {
		return nil
	}
	for _, line := range aboveData {
		if filledWidth(line.cells) == filledWidth(data[0].cells) {
			return fmt.Errorf("line %d begins several rows of headings: give each column one name",
				line.number)
		}
	}
	return nil
}

// namesInComment returns the column names in a # line, which is where NumPy and Cobaya write
// their header. It returns nil unless the line has one name for each column.
func (r *Reader) namesInComment(text []byte, width int) []string {
	text = bytes.Replace(text, []byte("#"), nil, 1)
	cells := splitCells(text, r.separator)
	if filledWidth(cells) == width+1 && IsBlank(cells[0]) {
		cells = cells[1:] // the # had a cell to itself
	}
	if filledWidth(cells) != width {
		cells = bytes.Fields(text)
	}
	if filledWidth(cells) != width || countNumbers(cells) > 0 {
		return nil
	}
	return decodeNames(cells)
}

func decodeNames(cells [][]byte) []string {
	var names []string
	for _, cell := range cells[:filledWidth(cells)] {
		names = append(names, DecodeName(cell))
	}
	return names
}

// hasRowNames reports whether the first column holds R's row names, over which R writes no
// heading. Row names are either quoted, or number the rows from 0 or 1.
func hasRowNames(data []headLine) bool {
	const minNumberedRows = 4
	firstRow := data[0]
	if firstRow.text[0] == '"' {
		return true
	}
	firstNumber, _ := strconv.Atoi(string(firstRow.cells[0])) // anything else fails below
	for i, row := range data {
		if len(row.cells) != len(firstRow.cells) {
			return false
		}
		if string(row.cells[0]) != strconv.Itoa(firstNumber+i) {
			return false
		}
	}
	return firstNumber <= 1 && len(data) >= minNumberedRows
}

// RepeatsHeader reports whether a row is the header again, as where two files were joined.
func (r *Reader) RepeatsHeader(cells [][]byte) bool {
	if len(r.headerCells) == 0 || len(cells) < len(r.headerCells) {
		return false
	}
	for i, heading := range r.headerCells {
		cell := bytes.TrimPrefix(cells[i], []byte(byteOrderMark))
		if !bytes.Equal(bytes.TrimSpace(cell), bytes.TrimSpace(heading)) {
			return false
		}
	}
	return filledWidth(cells) == len(r.headerCells)
}

// CommentRepeatsHeader reports whether the text of a # line is the header again.
func (r *Reader) CommentRepeatsHeader(text string) bool {
	if r.Header == nil {
		return false
	}
	return slices.Equal(r.namesInComment([]byte(text), len(r.Header)), r.Header)
}
