package rows_test

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/iotest"
	"unicode/utf16"

	"mixwell/internal/rows"
)

func column(t *testing.T, text, name string) (string, error) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "data.csv")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	table, err := rows.ReadTable(path)
	if err != nil {
		return "", err
	}
	values, err := table.Column(name)
	return fmt.Sprint(values), err
}

func utf16LE(text string) string {
	out := []byte{0xff, 0xfe}
	for _, unit := range utf16.Encode([]rune(text)) {
		out = append(out, byte(unit), byte(unit>>8))
	}
	return string(out)
}

func TestTablesAsPeopleSaveThem(t *testing.T) {
	for name, text := range map[string]string{
		"clean":                    "id,my_y\na,1.5\nb,-2\nc,1234.25\n",
		"no last line end":         "id,my_y\r\na,1.5\r\nb,-2\r\nc,1234.25",
		"old Mac":                  "id,my_y\ra,1.5\rb,-2\rc,1234.25\r",
		"byte-order mark":          "\ufeffmy_y,id\n1.5,a\n-2,b\n1234.25,c\n",
		"UTF-16 with tabs":         utf16LE("id\tmy_y\na\t1.5\nb\t-2\nc\t1234.25\n"),
		"decimal commas":           "sep=;\nid;my_y\na;1,5\nb;−2\nc;1.234,25\n",
		"one such column":          "my_y\n1,5\n-2\n1234,25\n",
		"thousands":                "id,my_y\na,1.5\nb,-2\nc,\"1,234.25\"\n",
		"title and gaps":           "Results for 2024,\n\nId , My Y\n,\na, 1.5\n\nb, -2\nc, 1234.25\n,\n",
		"aligned":                  "  id     my_y\n   a      1.5\n   b       -2\n   c  1234.25\n",
		"R's row names":            "\"my_y\" \"z\"\n\"1\" 1.5 0\n\"2\" -2 0\n\"3\" 1234.25 0\n",
		"quoted blank rows":        "\"\"\nid,my_y\n\"\"\na,1.5\n\"\"\nb,-2\nc,1234.25\n",
		"NumPy":                    "# z,my_y\n0,1.5\n0,-2e0\n0,1234.25\n",
		"awkward text":             "id,my_y\n#ff0,1.5\n\"two\nlines, \"\"quoted\"\"\",-2\n5\" nail,1234.25\n",
		"words in a tabbed cell":   "my_y\tnote\n1.5\t0 1_5 0\n-2\t0 2_5 0\n1234.25\t0 3_5 0\n",
		"numbers in a tabbed cell": "my_y\tsites\n1.5\t0 1 0\n-2\t1 1 0\n1234.25\t0 0 0\n",
		"tabs and spaces":          "k my_y\tz\n1  1.5\t0\n2  -2\t0\n3  1234.25\t0\n",
		"Fortran":                  " my_y  z\n 0.15D+01 1\n -.2d1 1\n 1.23425Q+03 1\n",
		"Markdown":                 "| id | my_y |\n|---|:--:|\n| a | 1.5 |\n| b | -2 |\n| c | 1234.25 |\n",
		"unused holes":             "z,my_y,w\n,1.5,NA\n1,-2\nx,1234.25,3\n",
	} {
		if got, err := column(t, text, "my_y"); got != "[1.5 -2 1234.25]" || err != nil {
			t.Errorf("%s: %s, %v", name, got, err)
		}
	}
}

func TestFaultsAreNamed(t *testing.T) {
	for text, want := range map[string]string{
		"x,y\n1,2\n3,\n4,5\n":       "row 2, on line 3, column 2 (y): the cell is empty",
		"x,y\n1,\n3,4\n4,5\n":       "row 1, on line 2, column 2 (y)",
		"y\n1\n\"\"\n4\n":           "row 2, on line 3",
		"y\n\"\"\n1\n4\n":           "row 1, on line 2",
		"x,y\n1,2\n3,NA\n":          `"NA" is a missing`,
		"y,x\n#DIV/0!,2\n3,4\n5,6":  `"#DIV/0!" is not a number`,
		"x,y\n1,2\n3,4,5\n6,7\n":    "line 3 has 3 cells",
		"x\ty\n1\t1,234\n2\t5\n":    "could mark decimals or thousands",
		"x,y\na,2\nb,3\nTotal,5\n":  "line 4 holds totals",
		"x,y\n(m),(kg)\n1,2\n3,4\n": "line 2",
		"x,y\n\"open,2\n3,4\n":      "never closed",
		"y,y\n1,2\n":                "2 columns are called y",
		"x,y\n1,2\n3,4_5\n6,7\n":    `"4_5" is not a number`,
		"x,y\n":                     "no rows",
		"1,2\n3,4\n":                "names the columns",
		"PK\x03\x04\x00":            "binary",
	} {
		if got, err := column(t, text, "y"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %s, %v; want %q", text, got, err, want)
		}
	}
	if _, err := rows.NewReader(strings.NewReader(strings.Repeat("1", rows.MaxLine+1)), nil); err == nil || !strings.Contains(err.Error(), "limit") {
		t.Errorf("an endless line gave %v", err)
	}
}

func readAll(source io.Reader) (out []string) {
	r, err := rows.NewReader(source, nil)
	for err == nil {
		var cells [][]byte
		if cells, err = r.Next(); err == nil {
			x, _ := r.Cell(cells, 0)
			out = append(out, fmt.Sprintf("%d %q %v", r.Line, cells, x))
		}
	}
	if errors.Is(err, io.EOF) {
		return out
	}
	return append(out, err.Error())
}

func TestSpellingsOfNumbers(t *testing.T) {
	got := readAll(strings.NewReader("x\n9.0E-4\n5e-324\nnan\n-nan\nNA\n+inf\nInfinity\n-1.#INF\n1.#QNAN\n2.5e-030\n1.5D-03\n-1.5-103\n0.2+101\n*****\n"))
	for i, want := range strings.Fields("0.0009 5e-324 NaN NaN NaN +Inf +Inf -Inf NaN 2.5e-30 0.0015 -1.5e-103 2e+100 NaN") {
		if !strings.HasSuffix(got[i], " "+want) {
			t.Errorf("got %s, want %s", got[i], want)
		}
	}
}

func TestNamesInEitherEncoding(t *testing.T) {
	padding := "# " + strings.Repeat("x", 2000) + "\n"
	for text, name := range map[string]string{
		"\xb5,b\n1,2\n":           "µ",
		"b,Gr\xf6\xdfe\n2,1\n":    "Größe",
		padding + "b,\x80\n2,1\n": "€",
		padding + "b,θ\n2,1\n":    "θ",
		"θ,θ\u0302\n2,1\n":        "θ\u0302",
	} {
		if got, err := column(t, text, name); got != "[1]" || err != nil {
			t.Errorf("%s: %s, %v", name, got, err)
		}
	}
}

func FuzzRowsDoNotDependOnHowBytesArrive(f *testing.F) {
	f.Add("title\r\n# a;b\r\n\"x\r\ny\";z\r\n1,5;\"2\"\"\"\r\n\r\n3;4")
	f.Fuzz(func(t *testing.T, text string) {
		whole, trickled := readAll(strings.NewReader(text)), readAll(iotest.OneByteReader(strings.NewReader(text)))
		if fmt.Sprint(whole) != fmt.Sprint(trickled) {
			t.Errorf("at once: %v\nbyte by byte: %v", whole, trickled)
		}
	})
}
