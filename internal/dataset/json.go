package dataset

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"iter"

	"mixwell/internal/words"
)

// maxJSONBytes limits a JSON file, which is held in memory.
const maxJSONBytes = 2_000_000_000

// readJSON reads an object of variables, as CmdStan takes it, or an array of records.
func (f *file) readJSON(source io.Reader, budget *cellBudget) error {
	text, err := io.ReadAll(io.LimitReader(source, maxJSONBytes+1))
	if err != nil {
		return err
	}
	if len(text) > maxJSONBytes {
		return fmt.Errorf("it is longer than the limit of %s bytes", words.Count(maxJSONBytes))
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

func isArray(value json.RawMessage) bool  { return value[0] == '[' }
func isObject(value json.RawMessage) bool { return value[0] == '{' }
func isString(value json.RawMessage) bool { return value[0] == '"' }

// members yields the keys and values of a valid JSON object, in order and with any repeats.
func members(object json.RawMessage) iter.Seq2[string, json.RawMessage] {
	return func(yield func(string, json.RawMessage) bool) {
		decoder := decoderInside(object)
		for decoder.More() {
			token, _ := decoder.Token() // valid JSON gives no error
			key, _ := token.(string)
			if !yield(key, nextValue(decoder)) {
				return
			}
		}
	}
}

// elements yields the elements of a valid JSON array, each with its position from 1.
func elements(array json.RawMessage) iter.Seq2[int, json.RawMessage] {
	return func(yield func(int, json.RawMessage) bool) {
		decoder := decoderInside(array)
		for position := 1; decoder.More(); position++ {
			if !yield(position, nextValue(decoder)) {
				return
			}
		}
	}
}

// decoderInside returns a decoder that has passed the opening bracket of an object or an array.
func decoderInside(value json.RawMessage) *json.Decoder {
	decoder := json.NewDecoder(bytes.NewReader(value))
	_, _ = decoder.Token() // valid JSON gives no error
	return decoder
}

func nextValue(decoder *json.Decoder) json.RawMessage {
	var value json.RawMessage
	_ = decoder.Decode(&value) // valid JSON gives no error
	return value
}
