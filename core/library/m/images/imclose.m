function y = imclose(x, se)
% Dilate, then erode.
y = imerode(imdilate(x, se), se);
end
