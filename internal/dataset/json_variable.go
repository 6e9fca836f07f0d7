package dataset

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"

	"mixwell/internal/rows"
	"mixwell/internal/words"
)

var (
	errEmptyArray = errors.New("it is empty")
	errObject     = errors.New("it is an object, but data must be numbers, text or arrays of them")
	errNotFinite  = errors.New("it is a missing or infinite value")
)

// jsonVariable is a named value in JSON, which is valid but has not been read yet.
type jsonVariable struct {
	file  *file
	name  string
	value json.RawMessage
	fault error // one that was found while the file was read
}

// errorAt puts the file, the variable and any place within it before an error.
func (v *jsonVariable) errorAt(place string, err error) error {
	if place != "" {
		place = ", " + place
	}
	return fmt.Errorf("%s: variable %s%s: %w", v.file.name, words.Plain(v.name), place, err)
}

func (v *jsonVariable) refuse(place string, err error) contents {
	return contents{err: v.errorAt(place, err)}
}

// load reads the value as a number, a vector or a matrix.
func (v *jsonVariable) load() contents {
	switch {
	case v.fault != nil:
		return v.refuse("", v.fault)
	case !utf8.Valid(v.value):
		return v.refuse("", errors.New("its text is not UTF-8: save the file as UTF-8"))
	case !isArray(v.value):
		array := json.RawMessage("[" + string(v.value) + "]")
		return v.loadVector(array, func(int) string { return "" })
	}
	inside := bytes.TrimSpace(v.value[1:])
	switch inside[0] {
	case ']':
		return v.refuse("", errEmptyArray)
	case '[':
		return v.loadMatrix()
	}
	return v.loadVector(v.value, func(position int) string {
		return "element " + strconv.Itoa(position)
	})
}

// loadVector reads an array of numbers or text. placeOf says where an element is, for an error.
func (v *jsonVariable) loadVector(array json.RawMessage, placeOf func(int) string) contents {
	asNumbers := contents{numbers: make([]float64, 0, countElements(array))}
	isPlainNumbers := true
	for position, element := range elements(array) {
		if isObject(element) {
			return v.refuse(placeOf(position), errObject)
		}
		if isArray(element) {
			return v.refuse(placeOf(position), errors.New("it is an array, but element 1 is not"))
		}
		if asNumbers.err != nil {
			continue
		}
		x, err := jsonNumber(element)
		if err != nil {
			asNumbers = v.refuse(placeOf(position), err)
		} else {
			asNumbers.numbers = append(asNumbers.numbers, x)
		}
		isPlainNumbers = isPlainNumbers && err == nil && !isTruth(element)
	}
	if isPlainNumbers {
		return asNumbers
	}

	column := newTextColumn(decodeJSONCell)
	for position, element := range elements(array) {
		column.add(element, position)
	}
	return column.interpret(v.file, asNumbers, func(c cell, err error) error {
		if errors.Is(err, errEmptyCell) { // it may have been a bare NaN or Inf
			err = errNotFinite
		}
		return v.errorAt(placeOf(c.row), err)
	})
}

// loadMatrix reads an array of rows.
func (v *jsonVariable) loadMatrix() contents {
	var byRow []float64
	height, width := 0, 0
	for row, array := range elements(v.value) {
		refuseRow := func(err error) contents { return v.refuse("row "+strconv.Itoa(row), err) }
		if !isArray(array) {
			return refuseRow(errors.New("it is not an array, but row 1 is"))
		}
		length := 0
		for column, element := range elements(array) {
			x, err := jsonNumber(element)
			if err != nil {
				return v.refuse(fmt.Sprintf("row %d, column %d", row, column), err)
			}
			byRow = append(byRow, x)
			length = column
		}
		if length == 0 {
			return refuseRow(errEmptyArray)
		}
		if row > 1 && length != width {
			return refuseRow(fmt.Errorf("it has %s, but row 1 has %d, so the array is ragged",
				words.Plural(length, "value"), width))
		}
		height, width = row, length
	}

	byColumn := make([]float64, len(byRow))
	for i, x := range byRow {
		row, column := i/width, i%width
		byColumn[column*height+row] = x
	}
	return contents{numbers: byColumn, matrixColumns: width}
}

func isTruth(value json.RawMessage) bool { return value[0] == 't' || value[0] == 'f' }

// nonFiniteString matches the strings that stand for NaN and infinity, and the empty one.
var nonFiniteString = regexp.MustCompile(`(?i)^"([+-]?(nan|inf|infinity))?"$`)

// jsonNumber reads a finite number. true is 1 and false is 0.
func jsonNumber(value json.RawMessage) (float64, error) {
	switch {
	case string(value) == "true":
		return 1, nil
	case string(value) == "false":
		return 0, nil
	case string(value) == "null", isString(value) && nonFiniteString.Match(value):
		return 0, errNotFinite
	case isString(value):
		return 0, fmt.Errorf("%s is text, not a number", rows.QuoteCell(decodeJSONCell(value).text))
	case isObject(value):
		return 0, errObject
	case isArray(value):
		return 0, errors.New("it is an array, so the variable has 3 or more dimensions; " +
			"a model can use at most 2")
	}
	x, err := strconv.ParseFloat(string(value), 64)
	if err != nil { // it is too large
		return 0, errNotFinite
	}
	return x, nil
}

func decodeJSONCell(raw []byte) cell {
	if !isString(raw) {
		return cell{text: string(raw), isNumber: true}
	}
	var text string
	_ = json.Unmarshal(raw, &text) // valid JSON gives no error
	return cell{text: strings.TrimSpace(text), isNumber: nonFiniteString.Match(raw)}
}
