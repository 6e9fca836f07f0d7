package rows

import (
	"bytes"
	"slices"
	"strconv"
)

// findHeader sets the Header, if there is one. The lines before the data are given twice:
// preamble has them all, and above has those that are not asides. If the header is one
// of the latter, it is returned.
func (r *Reader) findHeader(preamble, above, data []line) (header line, found bool) {
	width := 0
	if len(data) > 0 {
		width = filled(data[0].cells)
	}
	if len(above) > 0 {
		header = above[len(above)-1]
	}
	if filled(header.cells) != width && len(preamble) > 0 {
		if last := preamble[len(preamble)-1]; last.aside {
			r.Header = r.namesInComment(last.text, width)
		}
	}
	isTitle := filled(header.cells) == 1 && width > 2
	if r.Header != nil || len(above) == 0 || isTitle {
		return line{}, false
	}
	r.Header, r.headerCells = namesOf(header.cells), header.cells[:filled(header.cells)]
	if len(r.Header) == width-1 && hasRowNames(data) {
		r.Header = slices.Insert(r.Header, 0, "")
	}
	return header, true
}

// namesInComment returns the names in a # line, as NumPy and Cobaya write
// their header, or nil if it does not have one for each column.
func (r *Reader) namesInComment(text []byte, width int) []string {
	text = bytes.Replace(text, []byte("#"), nil, 1)
	cells := cutAt(r.separator, text)
	if filled(cells) == width+1 && Blank(cells[0]) {
		cells = cells[1:]
	}
	if filled(cells) != width {
		cells = bytes.Fields(text)
	}
	if filled(cells) != width || countNumeric(cells) > 0 {
		return nil
	}
	return namesOf(cells)
}

func namesOf(cells [][]byte) (names []string) {
	for _, cell := range cells[:filled(cells)] {
		names = append(names, Name(cell))
	}
	return names
}

// hasRowNames reports whether rows begin as R's do, which writes no heading over
// their names: with a quoted cell, or with their own numbers from 0 or 1.
func hasRowNames(data []line) bool {
	if data[0].text[0] == '"' {
		return true
	}
	from, _ := strconv.Atoi(string(data[0].cells[0]))
	for i, l := range data {
		if len(l.cells) != len(data[0].cells) || string(l.cells[0]) != strconv.Itoa(from+i) {
			return false
		}
	}
	return from <= 1 && len(data) > 3
}

// RepeatsHeader reports whether a row is the header again, as where two files were joined.
func (r *Reader) RepeatsHeader(cells [][]byte) bool {
	if len(r.headerCells) == 0 || len(cells) < len(r.headerCells) {
		return false
	}
	for i, heading := range r.headerCells {
		cell := bytes.TrimPrefix(cells[i], []byte("\ufeff"))
		if !bytes.Equal(bytes.TrimSpace(cell), bytes.TrimSpace(heading)) {
			return false
		}
	}
	return filled(cells) == len(r.headerCells)
}

// CommentRepeatsHeader reports whether the text of a # line is the header again.
func (r *Reader) CommentRepeatsHeader(text string) bool {
	return r.Header != nil && slices.Equal(r.namesInComment([]byte(text), len(r.Header)), r.Header)
}
