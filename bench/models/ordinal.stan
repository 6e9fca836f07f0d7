data {
  int N, K;
  matrix[N, K] X;
  array[N] int<lower=1, upper=5> y;
}
parameters {
  vector[K] b;
  ordered[4] cuts;
}
model {
  b ~ normal(0, 2.5);
  cuts ~ normal(0, 5);
  y ~ ordered_logistic_glm(X, b, cuts);
}
