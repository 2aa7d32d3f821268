function inline(~)
% Say whether to inline the enclosing function.
end
