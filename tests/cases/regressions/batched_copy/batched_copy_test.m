fprintf('%d\n', sum(sum(batched_copy(mod((1:5000)' * (1:40), 97)))));
