fprintf('%d\n', index_unread(1:40, 1:40));
fprintf('%d\n', index_unread(1:40, 2:41));
