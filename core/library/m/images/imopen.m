function y = imopen(x, se)
% Erode, then dilate.
y = imdilate(imerode(x, se), se);
end
