package dataset

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"mixwell/internal/words"
)

// maxJSONBytes limits a JSON file, which is held in memory.
const maxJSONBytes = 2_000_000_000

var errJSONTooLong = fmt.Errorf("it is longer than the limit of %s bytes",
	words.Count(maxJSONBytes))

// readWhole reads all of a JSON file. Its size is zero if that is not known, as for a pipe.
func readWhole(source io.Reader, size int64) ([]byte, error) {
	if size > maxJSONBytes {
		return nil, errJSONTooLong
	}
	// A buffer that had to grow would take several times the file's size.
	text := bytes.NewBuffer(make([]byte, 0, size+bytes.MinRead))
	if _, err := text.ReadFrom(io.LimitReader(source, maxJSONBytes+1)); err != nil {
		return nil, err
	}
	if text.Len() > maxJSONBytes {
		return nil, errJSONTooLong
	}
	return text.Bytes(), nil
}

// readJSON reads an object of variables, as CmdStan takes it, or an array of records.
func (f *file) readJSON(source io.Reader, size int64, budget *cellBudget) error {
	f.isJSON = true
	text, err := readWhole(source, size)
	if err != nil {
		return err
	}
	cells, err := prepareJSON(text)
	if err != nil {
		return err
	}
	if err := budget.spend(cells); err != nil {
		return err
	}

	text = bytes.TrimSpace(text)
	if isArray(text) {
		err = f.addRecords(text)
	} else {
		f.addVariables(text)
	}
	if err == nil && len(f.columns) == 0 {
		return errors.New("it has no variables")
	}
	return err
}

// addVariables adds a column for each member of an object.
func (f *file) addVariables(object json.RawMessage) {
	variables := map[string]*jsonVariable{}
	for name, value := range members(object) {
		earlier := variables[name]
		if earlier != nil {
			earlier.fault = errors.New("it is given more than once")
			continue
		}
		variable := &jsonVariable{file: f, name: name, value: value}
		variables[name] = variable
		f.add(name, variable.load)
	}
}
