function [total, shares] = balance(weights) %#codegen
%BALANCE All that has been deposited, and its shares by weight.
global saved
total = 0;
if ~isempty(saved)
    total = saved;
end
shares = total * weights / sum(weights);
end
