package chainfile

import (
	"bytes"
	"encoding/binary"
	"io"
	"slices"
	"strings"
	"testing"

	"mixwell/internal/chainfile/format"
	"mixwell/internal/draws"
)

// doubles is a binary format: a stamp, and then two draws of one variable.
type doubles struct {
	in  format.Input
	out format.Output
}

const stamp = "\x00DBL"

func (doubles) Recognises(start []byte) bool { return bytes.HasPrefix(start, []byte(stamp)) }

func (doubles) NewReader(in format.Input, out format.Output) format.Reader { return doubles{in, out} }

func (doubles) Flush(format.Backlog) error { return nil }

func (d doubles) ReadAll() error {
	if _, err := io.CopyN(io.Discard, d.in, int64(len(stamp))); err != nil {
		return err
	}
	values := make([]float64, 2)
	err := binary.Read(d.in, binary.BigEndian, values)
	d.out.Declare(format.Columns{Writer: "doubles", Variables: []string{"x"}})
	d.out.Add(format.Chain{}, draws.Block{Values: values})
	return err
}

func TestAFormatNeedNotBeText(t *testing.T) {
	usual := formats
	t.Cleanup(func() { formats = usual })
	formats = slices.Concat([]format.Format{doubles{}}, usual)
	file, _ := binary.Append([]byte(stamp), binary.BigEndian, []float64{1.5, -2})
	r, err := Load(t.Context(), []string{"-"}, strings.NewReader(string(file)), Options{})
	if err != nil {
		t.Fatal(err)
	}
	if got := r.Record.Select(draws.AfterWarmup).Values(0, nil); r.Format != "doubles" || !slices.Equal(got[0], []float64{1.5, -2}) {
		t.Errorf("%s has %v", r.Format, got)
	}
}
