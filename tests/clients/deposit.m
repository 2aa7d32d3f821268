function y = deposit(x) %#codegen
%DEPOSIT Doubles X, and adds its sum to the balance.
global saved
if isempty(saved)
    saved = 0;
end
y = 2 * x;
saved = saved + sum(x(:));
end
