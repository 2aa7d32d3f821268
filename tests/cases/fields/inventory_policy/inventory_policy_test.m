model = struct('capacity', 14, 'rate', 3.2, 'price', 9, 'holding', 0.4, 'cost', 4, 'setup', 6, 'discount', 0.95);
[policy, value, name] = inventory_policy(model);
disp(name); fprintf('%d %.9g\n', [policy, value]');
