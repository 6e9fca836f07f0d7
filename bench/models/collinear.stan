data {
  int N, K;
  matrix[N, K] X;
  vector[N] y;
}
parameters {
  real a;
  vector[K] b;
  real<lower=0> sigma;
}
model {
  a ~ student_t(3, 8, 10);
  b ~ std_normal();
  sigma ~ student_t(3, 0, 10);
  y ~ normal_id_glm(X, a, b, sigma);
}
