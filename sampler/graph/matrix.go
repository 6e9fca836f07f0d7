package graph

// matrixProduct multiplies a matrix by a vector.
type matrixProduct struct{}

// MatrixProduct returns the product of a matrix and a vector with an element for each column.
func (b *Builder) MatrixProduct(matrix, vector *Node) *Node {
	span := intervalProduct(matrix.span, spanOfSums(vector))
	return b.operate(matrixProduct{}, VectorOf(matrix.Rows), span, gentle, matrix, vector)
}

func (matrixProduct) reads(n *Node, i int, visit func(arg, from, to int)) {
	matrix := n.args[0]
	for element := i; element < matrix.Size(); element += matrix.Rows {
		visit(0, element, element+1)
	}
	visit(1, 0, matrix.Columns)
}

func (matrixProduct) cost(n *Node) int { return n.args[0].Size() }

func (matrixProduct) bound(s *intervalStep) {
	rows := len(s.out)
	for i := range s.out {
		sum := pointInterval(0)
		for j, coefficient := range s.args[1] {
			sum = intervalSum(sum, intervalProduct(s.args[0][j*rows+i], coefficient))
		}
		s.out[i] = sum
	}
}

func (matrixProduct) newStep(memory binding) step {
	return &matrixProductStep{out: memory.out, matrix: memory.args[0], vector: memory.args[1]}
}

// matrixProductStep works a column at a time, since a design matrix has few and they are long.
type matrixProductStep struct{ out, matrix, vector slot }

func (s *matrixProductStep) column(values []float64, j int) []float64 {
	rows := len(s.out.values)
	return values[j*rows:][:rows]
}

func (s *matrixProductStep) forward(bool) {
	clear(s.out.values)
	for j, coefficient := range s.vector.values {
		addScaled(s.out.values, coefficient, s.column(s.matrix.values, j))
	}
}

func (s *matrixProductStep) backward() {
	for j, coefficient := range s.vector.values {
		if s.vector.adjoints != nil {
			s.vector.adjoints[j] += dot(s.column(s.matrix.values, j), s.out.adjoints)
		}
		if s.matrix.adjoints != nil {
			addScaled(s.column(s.matrix.adjoints, j), coefficient, s.out.adjoints)
		}
	}
}
