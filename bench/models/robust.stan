data {
  int N, K;
  matrix[N, K] X;
  vector[N] y;
}
parameters {
  real a;
  vector[K] b;
  real<lower=0> sigma, df;
}
model {
  a ~ normal(0, 10);
  b ~ normal(0, 5);
  sigma ~ exponential(1);
  df ~ gamma(2, 0.1);
  y ~ student_t(df, a + X * b, sigma);
}
