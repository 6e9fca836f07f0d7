// Package chainfile reads the draws that other samplers write, from files that are finished or
// still growing.
//
// One goroutine finds the files (discover.go), and starts another to read each of them (source.go).
// These goroutines send what they find as Events. The owner of the FileSet applies the events,
// which gathers the chains of all the files into one draws.Record.
//
// Parsing is left to a format.Format, which is chosen by the file's content and not by its name.
package chainfile
