package chainfile

import (
	"bytes"
	"encoding/binary"
	"io"
	"slices"
	"testing"

	"mixwell/internal/chainfile/format"
	"mixwell/internal/draws"
)

// doublesFormat is a made-up binary format: a magic number, and then two draws of one variable.
type doublesFormat struct{}

const doublesMagic = "\x00DBL"

func (doublesFormat) Recognises(start []byte) bool {
	return bytes.HasPrefix(start, []byte(doublesMagic))
}

func (doublesFormat) NewReader(in format.Input, out format.Output) format.Reader {
	return doublesReader{in: in, out: out}
}

type doublesReader struct {
	in  format.Input
	out format.Output
}

func (doublesReader) Flush(format.Backlog) error { return nil }

func (r doublesReader) ReadAll() error {
	if _, err := io.CopyN(io.Discard, r.in, int64(len(doublesMagic))); err != nil {
		return err
	}
	values := make([]float64, 2)
	if err := binary.Read(r.in, binary.BigEndian, values); err != nil {
		return err
	}
	r.out.Declare(format.Columns{Writer: "doubles", Variables: []string{"x"}})
	r.out.Add(format.Chain{}, draws.Block{Values: values})
	return nil
}

func TestAFormatNeedNotBeText(t *testing.T) {
	usualFormats := formats
	t.Cleanup(func() { formats = usualFormats })
	formats = append([]format.Format{doublesFormat{}}, usualFormats...)

	want := []float64{1.5, -2}
	file, err := binary.Append([]byte(doublesMagic), binary.BigEndian, want)
	if err != nil {
		t.Fatal(err)
	}
	set, err := Load(t.Context(), []string{"-"}, bytes.NewReader(file), Options{})
	if err != nil {
		t.Fatal(err)
	}
	chains := set.Record.Select(draws.AfterWarmup).Values(0, nil)
	if set.Writer != "doubles" || !slices.Equal(chains[0], want) {
		t.Errorf("%s has %v", set.Writer, chains)
	}
}
