package text

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"mixwell/internal/rows"
)

// companionName matches the files that JAGS, BUGS, GetDist, Cobaya and MontePython write beside their chains.
var companionName = regexp.MustCompile(`(?i)(index0?\.txt|codatable\d+\.txt|(^|/)log\.param|\.(ind|paramnames|ranges|` +
	`properties\.ini|inputparams|covmat|bestfit|checkpoint|progress|(input|updated)\.yaml))$`)

// IsCompanion reports whether a file, by its name, only describes chain files.
func IsCompanion(path string) bool { return companionName.MatchString(filepath.ToSlash(path)) }

// IsPooledByJAGS reports whether a file is JAGS's chain 0, which has an index of its own and is not a chain.
func IsPooledByJAGS(path string) bool {
	if !jagsPooled.MatchString(path) {
		return false
	}
	_, err := os.Stat(codaStem(path) + "index0.txt")
	return err == nil
}

// ChainsOfRoot returns the chain files of a GetDist root: root.txt, root_1.txt, root.1.txt and so on.
func ChainsOfRoot(root string) (paths []string) {
	folder, name := filepath.Split(root)
	entries, _ := os.ReadDir(folder + ".") // a folder that cannot be read has none
	for _, entry := range entries {
		roots := getDistRoots(entry.Name())
		if name != "" && strings.HasSuffix(entry.Name(), ".txt") && slices.Contains(roots[:], name) {
			paths = append(paths, folder+entry.Name())
		}
	}
	return paths
}

// readBeside reads the first of some files that exists. Its path is empty if none does.
func readBeside(paths ...string) (path, text string, err error) {
	for _, path := range paths {
		text, err := rows.ReadText(path, rows.MaxLine)
		if !errors.Is(err, fs.ErrNotExist) {
			return path, text, err
		}
	}
	return "", "", nil
}
