import { clsx } from 'clsx';
import { X } from 'lucide-react';
import { Dialog as Primitive } from 'radix-ui';
import { type ReactNode, useRef, useState } from 'react';
import { create } from 'zustand';
import { Button } from './button.tsx';

const useOpenDialog = create<{ dialog?: ReactNode }>(() => ({}));

export const showDialog = (dialog: ReactNode): void => useOpenDialog.setState({ dialog });
export const closeDialog = (): void => showDialog(undefined);
export const isDialogOpen = (): boolean => useOpenDialog.getState().dialog !== undefined;

export function DialogOutlet() {
  return useOpenDialog((state) => state.dialog);
}

interface DialogProps {
  title: string;
  className?: string;
  footer?: ReactNode;
  children: ReactNode;
}

export function Dialog({ title, className, footer, children }: DialogProps) {
  const content = useRef<HTMLDivElement>(null);
  // Dialogs are opened by keys and menus, so there is no trigger for the focus to go back to.
  const [opener] = useState(document.activeElement as HTMLElement | null);
  return (
    <Primitive.Root open onOpenChange={closeDialog}>
      <Primitive.Portal>
        <Primitive.Overlay className="backdrop">
          <Primitive.Content
            ref={content}
            className={clsx('dialog', className)}
            aria-describedby={undefined}
            onOpenAutoFocus={(event) => {
              event.preventDefault();
              (content.current!.querySelector<HTMLElement>('[data-first-focus]') ?? content.current!).focus();
            }}
            onCloseAutoFocus={() => opener?.focus()}
          >
            <header className="row">
              <Primitive.Title className="grow clipped">{title}</Primitive.Title>
              <Button look="quiet" className="icon" icon={X} aria-label="Close" onClick={closeDialog} />
            </header>
            <div className="dialog-body" tabIndex={footer ? undefined : 0}>
              {children}
            </div>
            {footer && <footer className="row">{footer}</footer>}
          </Primitive.Content>
        </Primitive.Overlay>
      </Primitive.Portal>
    </Primitive.Root>
  );
}

/** Asks before something that cannot be undone. */
export function askToConfirm(title: string, explanation: string, verb: string, proceed: () => void): void {
  const confirm = () => {
    closeDialog();
    proceed();
  };
  const footer = (
    <>
      <Button data-first-focus onClick={closeDialog}>
        Cancel
      </Button>
      <Button className="danger" onClick={confirm}>
        {verb}
      </Button>
    </>
  );
  showDialog(
    <Dialog title={title} footer={footer}>
      <p className="soft selectable">{explanation}</p>
    </Dialog>,
  );
}
