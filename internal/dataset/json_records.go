package dataset

import (
	"encoding/json"
	"fmt"
)

// recordField gathers one key's values from an array of records, as the text of a JSON array.
type recordField struct {
	jsonVariable
	records int // how many have had the key
}

// addRecords reads an array of objects as a table, with a row for each and a column for each key.
func (f *file) addRecords(array json.RawMessage) error {
	fields := map[string]*recordField{}
	for row, record := range elements(array) {
		if !isObject(record) {
			return fmt.Errorf("it is an array, but element %d is not a record: "+
				`give the values a name, as in {"y": [1, 2]}`, row)
		}
		f.rows = row
		for name, value := range members(record) {
			if fields[name] == nil {
				fields[name] = &recordField{jsonVariable: jsonVariable{file: f, name: name}}
				f.add(name, fields[name].load)
			}
			fields[name].add(row, value)
		}
	}
	for _, field := range fields {
		field.checkCount(f.rows)
		field.value = append(field.value, ']')
	}
	return nil
}

func (r *recordField) add(row int, value json.RawMessage) {
	r.checkCount(row - 1)
	separator := byte(',')
	if r.records == 0 {
		separator = '['
	}
	r.value = append(r.value, separator)
	r.value = append(r.value, value...)
	r.records++
}

// checkCount notes a fault unless each of so many records has had the key once.
func (r *recordField) checkCount(records int) {
	switch {
	case r.fault != nil:
	case r.records < records:
		r.fault = fmt.Errorf("it is missing from record %d", r.records+1)
	case r.records > records:
		r.fault = fmt.Errorf("it is given more than once in record %d", r.records)
	}
}
