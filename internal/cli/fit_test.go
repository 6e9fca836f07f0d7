package cli_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestFitOfFiles(t *testing.T) {
	// Each row's replicates run evenly from 0.5 to 199.5, so its interval is from about 10 to 190.
	draws := []string{"a,y_rep.1,y_rep.2,y_rep.3"}
	for i := range 200 {
		draws = append(draws, fmt.Sprintf("0.1,%[1]g,%[1]g,%[1]g", float64(i*77%200)+0.5))
	}
	table := strings.Join(draws, "\n") + "\n"
	plot := func(data string, more ...string) result {
		path := filepath.Join(t.TempDir(), "data")
		if err := os.WriteFile(path, []byte(data), 0o600); err != nil {
			t.Fatal(err)
		}
		return mixwell(table, split("plot - --data", append([]string{path}, more...)...)...)
	}
	const data = `{"y": [5, 15, 185], "x": [1, 2, 4]}`
	plot(data).expect(t, 0, "y against row", "2 of 3 rows in 90% intervals")
	plot(data, "--fit", "y~x").expect(t, 0, "y against x")
	plot(data, "--fit", "~z").expect(t, 2, "--fit", `"z"`)
	plot("y\n1\n2\n").expect(t, 2, "it has 3, and the data have 2")
	mixwell(table, split("plot - --view fit")...).expect(t, 2, "needs --data")
	mixwell("", split("plot --view fit")...).expect(t, 2, "needs a --model")
}
