package dataset

import (
	"bytes"
	"encoding/json"
	"iter"
)

// This file takes valid JSON apart. Each part is a slice of the text, since a json.Decoder would
// make several copies of an array that may be a gigabyte long.

func isArray(value json.RawMessage) bool  { return value[0] == '[' }
func isObject(value json.RawMessage) bool { return value[0] == '{' }
func isString(value json.RawMessage) bool { return value[0] == '"' }

// members yields the keys and values of an object, in order and with any repeats.
func members(object json.RawMessage) iter.Seq2[string, json.RawMessage] {
	return func(yield func(string, json.RawMessage) bool) {
		for _, member := range elements(object) {
			keyEnd := endOfString(member, 0) + 1
			var key string
			_ = json.Unmarshal(member[:keyEnd], &key) // valid JSON gives no error
			_, value, _ := bytes.Cut(member[keyEnd:], []byte(":"))
			if !yield(key, bytes.TrimSpace(value)) {
				return
			}
		}
	}
}

// elements yields what stands between the commas of an array or an object, each with its position
// from 1.
func elements(value json.RawMessage) iter.Seq2[int, json.RawMessage] {
	return func(yield func(int, json.RawMessage) bool) {
		rest := bytes.TrimSpace(value[1 : len(value)-1])
		for position := 1; len(rest) > 0; position++ {
			end := endOfElement(rest)
			if !yield(position, bytes.TrimSpace(rest[:end])) {
				return
			}
			rest = rest[min(end+1, len(rest)):]
		}
	}
}

// endOfElement returns the index of the first comma that is not inside brackets or quotes, or else
// the end of the text.
func endOfElement(text []byte) int {
	depth := 0
	for i := 0; i < len(text); i++ {
		switch text[i] {
		case '"':
			i = endOfString(text, i)
		case '[', '{':
			depth++
		case ']', '}':
			depth--
		case ',':
			if depth == 0 {
				return i
			}
		}
	}
	return len(text)
}

func countElements(array json.RawMessage) (count int) {
	for position := range elements(array) {
		count = position
	}
	return count
}
