function allowpcode(~)
% Accepted, and ignored.
end
