from statistics import NormalDist, correlation, covariance, linear_regression

hours, scores = [1, 2, 3, 4, 5.5], [52, 55, 61, 70, 74]
print(covariance(hours, scores), correlation(hours, scores), linear_regression(hours, scores))
model = NormalDist.from_samples(scores)
print(model, model.zscore(70), f"{model.cdf(70):.10f} {model.pdf(60):.10f} {NormalDist().inv_cdf(0.975):.10f}", model * 2 + 1)
