function y = imtophat(x, se)
% What opening removes from an image.
y = m2c.like(x - imopen(x, se), x);
end
