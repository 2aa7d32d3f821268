k = (1:61)';
X = [sin(k*1.7), cos(k*0.9 + 1), mod(k*0.371, 1)];
y = sign(X(:, 1).*X(:, 3) + 0.4*X(:, 2) - 0.05);
[model, accuracy, confusion] = forest_stumps(X, y, 2);
fprintf('%.10g\n', model(1).feature, model(1).threshold, [model.alpha], accuracy);
disp(mat2str(confusion));
