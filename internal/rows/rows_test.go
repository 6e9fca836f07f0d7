package rows_test

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"mixwell/internal/rows"
)

func TestLineLengthIsLimited(t *testing.T) {
	line := strings.Repeat("1", rows.MaxLine+1)
	_, err := rows.NewReader(strings.NewReader(line), nil)
	if err == nil || !strings.Contains(err.Error(), "limit") {
		t.Errorf("an endless line gave %v", err)
	}
}

// describeRows returns, for each row, its line number, its cells and its first cell as a number.
// If reading fails, the error comes last.
func describeRows(source io.Reader) []string {
	reader, err := rows.NewReader(source, nil)
	if err != nil {
		return []string{err.Error()}
	}
	var descriptions []string
	for {
		cells, err := reader.Next()
		if errors.Is(err, io.EOF) {
			return descriptions
		}
		if err != nil {
			return append(descriptions, err.Error())
		}
		x, _ := reader.NumberAt(cells, 0)
		descriptions = append(descriptions, fmt.Sprintf("%d %q %v", reader.Line, cells, x))
	}
}

func TestSpellingsOfNumbers(t *testing.T) {
	cases := []struct{ cell, want string }{
		{cell: "9.0E-4", want: "0.0009"},
		{cell: "5e-324", want: "5e-324"},
		{cell: "nan", want: "NaN"},
		{cell: "-nan", want: "NaN"},
		{cell: "NA", want: "NaN"},
		{cell: "+inf", want: "+Inf"},
		{cell: "Infinity", want: "+Inf"},
		{cell: "-1.#INF", want: "-Inf"},
		{cell: "1.#QNAN", want: "NaN"},
		{cell: "2.5e-030", want: "2.5e-30"},
		{cell: "1.5D-03", want: "0.0015"},
		{cell: "-1.5-103", want: "-1.5e-103"},
		{cell: "0.2+101", want: "2e+100"},
		{cell: "*****", want: "NaN"},
	}
	table := "x\n"
	for _, c := range cases {
		table += c.cell + "\n"
	}
	got := describeRows(strings.NewReader(table))
	for i, c := range cases {
		if !strings.HasSuffix(got[i], " "+c.want) {
			t.Errorf("got %s, want %s", got[i], c.want)
		}
	}
}

func FuzzRowsDoNotDependOnHowBytesArrive(f *testing.F) {
	f.Add("title\r\n# a;b\r\n\"x\r\ny\";z\r\n1,5;\"2\"\"\"\r\n\r\n3;4")
	f.Fuzz(func(t *testing.T, text string) {
		atOnce := describeRows(strings.NewReader(text))
		byteByByte := describeRows(iotest.OneByteReader(strings.NewReader(text)))
		if fmt.Sprint(atOnce) != fmt.Sprint(byteByByte) {
			t.Errorf("at once: %v\nbyte by byte: %v", atOnce, byteByByte)
		}
	})
}

func TestTooManyColumnsAreRefusedBeforeAnyIsRead(t *testing.T) {
	row := strings.Repeat("0.5,", rows.MaxColumns) + "0.5\n"
	table := strings.Repeat(row, 4)
	var err error
	allocations := testing.AllocsPerRun(1, func() {
		_, err = rows.NewReader(strings.NewReader(table), nil)
	})
	if !strings.Contains(fmt.Sprint(err), "200,001 columns") || allocations > 2000 {
		t.Errorf("%v, after %v allocations", err, allocations)
	}
}

func TestAnErrorQuotesTheCellAsItIs(t *testing.T) {
	for _, first := range []string{"1,5", "1.5"} {
		for _, cell := range []string{"n.a.", "n,a,", "−x", "1.2.3", "1 2,3.4"} {
			reader, err := rows.NewReader(strings.NewReader("x;y\n1;"+first+"\n"), nil)
			if err != nil {
				t.Fatal(err)
			}
			_, err = reader.Number([]byte(cell))
			if want := `"` + cell + `" is not a number`; fmt.Sprint(err) != want {
				t.Errorf("after %s: got %v, want %s", first, err, want)
			}
		}
	}
}
