import { useMutation } from '@tanstack/react-query';
import { useState } from 'react';
import { Button } from '../ui/button.tsx';
import { closeDialog, Dialog } from '../ui/dialog.tsx';
import { Notice } from '../ui/states.tsx';
import { addTutorial } from './guide.ts';

export function PasteDialog() {
  const [title, setTitle] = useState('');
  const [text, setText] = useState('');
  const adding = useMutation({ mutationFn: () => addTutorial({ text, title }), onSuccess: closeDialog });
  const footer = (
    <Button look="primary" disabled={text.trim() === '' || adding.isPending} onClick={() => adding.mutate()}>
      Add to the shelf
    </Button>
  );
  return (
    <Dialog title="Paste a written guide" footer={footer}>
      <input
        className="field"
        aria-label="Title"
        placeholder="Title"
        value={title}
        onChange={({ target }) => setTitle(target.value)}
      />
      <textarea
        className="field pasted-guide"
        aria-label="The guide"
        placeholder="Numbered steps, bullets or paragraphs"
        data-first-focus
        value={text}
        onChange={({ target }) => setText(target.value)}
      />
      {adding.error && <Notice failure>{adding.error.message}</Notice>}
    </Dialog>
  );
}
