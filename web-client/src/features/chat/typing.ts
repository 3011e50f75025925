/** Whether the person is writing in a field of `panel`, is about to, or is reviewing, so that the agent's draft must not take its place. */
export function isTypingIn(panel: HTMLElement | null): boolean {
  if (panel?.querySelector(".pd-thread-new")) return true;
  if (panel?.querySelector(".pd-review:focus-within, .pd-change-cards:focus-within")) return true;
  const field = document.activeElement;
  const isField =
    field instanceof HTMLTextAreaElement || (field instanceof HTMLInputElement && /^(text|search)$/.test(field.type));
  if (!isField || field.readOnly || !panel?.contains(field)) return false;
  // Someone who has just asked the agent still has the cursor in the empty reply box, and wants to watch.
  return field.value.trim() !== "" || field.closest(".pd-thread:not(:has(.pd-ask-asked))") !== null;
}
