function tf = strncmp(a, b, n)
% Whether texts agree in their first N characters.
head = @(text) text(1:min(n, numel(text)));
tf = strcmp(m2c.eachtext(head, a), m2c.eachtext(head, b));
end
