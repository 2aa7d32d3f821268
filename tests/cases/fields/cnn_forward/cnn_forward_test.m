weights = @(varargin) single(reshape(sin((1:prod([varargin{:}])).^2), varargin{:}));
net.conv = {weights(3, 3, 1, 3), weights(3, 3, 3, 4)};
net.W = weights(3, 16) / 3; net.b = single([0.1; 0; -0.1]);
images = uint8(127 + 127*weights(8, 8, 1, 5));
[prob, label] = cnn_forward(images, net);
fprintf('single %.5f %.5f %.5f\n', prob); fprintf('%d\n', label);
